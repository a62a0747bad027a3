# The token store without the sentences of other languages.
use rule tokens as main_language with:
    output:
        directory(plan.folder("main_language")),
    log:
        plan.log("main_language"),
    threads: 1


# Mixes a sample of each language, separates it again and scores the result.
use rule tokens as separation with:
    output:
        directory(plan.folder("separation")),
    log:
        plan.log("separation"),
    threads: 1


# Merges pairs of words, finds the senses of each merger and scores them.
use rule tokens as pseudowords with:
    output:
        directory(plan.folder("pseudowords")),
    log:
        plan.log("pseudowords"),
    threads: 1
