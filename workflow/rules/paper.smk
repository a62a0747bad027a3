# The f feature words and the t target words.
rule selection:
    input:
        counts=plan.input("counts"),
    output:
        directory(plan.folder("selection")),
    log:
        plan.log("selection"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/selection.py"


# For each target, how often each feature stands at each position of a window of w words.
rule vectors:
    input:
        tokens=plan.input("tokens"),
        counts=plan.input("counts"),
        selection=plan.input("selection"),
    output:
        directory(plan.folder("vectors")),
    log:
        plan.log("vectors"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/vectors.py"


# Joins the targets whose vectors are alike, at the lowest threshold s that is still wanted.
rule graph:
    input:
        vectors=plan.input("vectors"),
    output:
        directory(plan.folder("graph")),
    log:
        plan.log("graph"),
    threads: plan.product_threads
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/graph.py"


# Chinese Whispers and hyperclustering, for every seed and sequence of strategies.
rule whispers:
    input:
        graph=plan.input("graph"),
        selection=plan.input("selection"),
    output:
        directory(plan.folder("whispers")),
    log:
        plan.log("whispers"),
    resources:
        mem_mb=plan.memory(per_input_megabyte=4),
    params:
        settings=plan.settings,
    script:
        "../scripts/whispers.py"
