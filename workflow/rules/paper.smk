# The feature and target words.
use rule tokens as selection with:
    output:
        directory(plan.folder("selection")),
    log:
        plan.log("selection"),
    threads: 1


# A context vector for each target.
use rule tokens as vectors with:
    output:
        directory(plan.folder("vectors")),
    log:
        plan.log("vectors"),
    threads: 1


# The cosine graph at the lowest threshold that is still wanted.
use rule tokens as graph with:
    output:
        directory(plan.folder("graph")),
    log:
        plan.log("graph"),
    threads: plan.product_threads


# Chinese Whispers and hyperclustering, for every seed and sequence of strategies.
use rule tokens as whispers with:
    output:
        directory(plan.folder("whispers")),
    log:
        plan.log("whispers"),
    threads: 1
    resources:
        mem_mb=plan.memory(per_input_megabyte=4),
