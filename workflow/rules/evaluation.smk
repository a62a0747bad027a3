# The tags of the commonest words. Runs early, so that unusable gold stops the run before the long stages.
rule gold:
    input:
        tokens=plan.input("tokens"),
        counts=plan.input("counts"),
    output:
        directory(plan.folder("gold")),
    log:
        plan.log("gold"),
    priority: 1
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/gold.py"


# The bigrams behind the measures that need no gold.
rule transitions:
    input:
        tokens=plan.input("tokens"),
        counts=plan.input("counts"),
        pairs=plan.input("pairs"),
    output:
        directory(plan.folder("transitions")),
    log:
        plan.log("transitions"),
    resources:
        mem_mb=plan.memory(per_input_megabyte=1),
    params:
        settings=plan.settings,
    script:
        "../scripts/transitions.py"


# A row for each clustering.
rule scores:
    input:
        clusterings=plan.input("clusterings"),
        gold=plan.input("gold"),
        transitions=plan.input("transitions"),
    output:
        directory(plan.folder("scores")),
    log:
        plan.log("scores"),
    resources:
        mem_mb=plan.memory(per_input_megabyte=2),
    params:
        settings=plan.settings,
    script:
        "../scripts/scores.py"


# Ranks the configurations of one corpus, and chooses one clustering.
rule summary:
    input:
        scores=plan.input("scores"),
        clusterings=plan.input("clusterings"),
        gold=plan.input("gold"),
    output:
        directory(plan.folder("summary")),
    log:
        plan.log("summary"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/summary.py"


# With several corpora, their table by configurations.
rule comparison:
    input:
        summaries=plan.input("summaries"),
    output:
        directory(plan.folder("comparison")),
    log:
        plan.log("comparison"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/comparison.py"
