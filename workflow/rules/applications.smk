# Mixes a sample of each language, separates it again and scores the result.
rule separation:
    output:
        directory(plan.folder("separation")),
    log:
        plan.log("separation"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/separation.py"


# Merges pairs of words, finds the senses of each merger and scores them.
rule pseudowords:
    input:
        tokens=plan.input("tokens"),
        counts=plan.input("counts"),
        gold=plan.input("gold"),
    output:
        directory(plan.folder("pseudowords")),
    log:
        plan.log("pseudowords"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/pseudowords.py"


# Averages either over seeds.
rule means:
    input:
        scores=plan.input("scores"),
    output:
        directory(plan.folder("means")),
    log:
        plan.log("means"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/means.py"
