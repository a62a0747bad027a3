# Fine classes, their tree and a tagger, for one seed.
use rule tokens as model with:
    output:
        directory(plan.folder("model")),
    log:
        plan.log("model"),
    threads: 1
    resources:
        mem_mb=plan.memory(per_input_megabyte=1),


# The trees of all seeds, cut at each number of classes.
use rule tokens as cuts with:
    output:
        directory(plan.folder("cuts")),
    log:
        plan.log("cuts"),
    threads: 1
    resources:
        mem_mb=plan.memory(per_input_megabyte=3),
