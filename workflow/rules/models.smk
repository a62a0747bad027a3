# Fine classes, their tree and a tagger, for one seed of any other method.
rule model:
    input:
        tokens=plan.input("tokens"),
        counts=plan.input("counts"),
    output:
        directory(plan.folder("model")),
    log:
        plan.log("model"),
    resources:
        mem_mb=plan.memory(per_input_megabyte=1),
    params:
        settings=plan.settings,
    script:
        "../scripts/model.py"


# The trees of all seeds, cut at each number of classes.
rule cuts:
    input:
        counts=plan.input("counts"),
        models=plan.input("models"),
    output:
        directory(plan.folder("cuts")),
    log:
        plan.log("cuts"),
    resources:
        mem_mb=plan.memory(per_input_megabyte=3),
    params:
        settings=plan.settings,
    script:
        "../scripts/cuts.py"


# Another tool's classes for the corpus's words.
rule table:
    input:
        tokens=plan.input("tokens"),
        counts=plan.input("counts"),
    output:
        directory(plan.folder("table")),
    log:
        plan.log("table"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/table.py"
