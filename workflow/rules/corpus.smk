# Reads and normalises the corpus, or one shard of it. Every other stage inherits this rule's plumbing.
rule tokens:
    input:
        plan.inputs,
    output:
        directory(plan.folder("tokens")),
    log:
        plan.log("tokens"),
    conda:
        "../envs/cw.yaml"
    threads: plan.reading_threads
    resources:
        mem_mb=plan.memory(),
    params:
        job=plan.call,
    script:
        "../scripts/stage.py"


# The vocabulary and its frequencies.
use rule tokens as counts with:
    output:
        directory(plan.folder("counts")),
    log:
        plan.log("counts"),
    threads: 1


# How often each word precedes each other one.
use rule tokens as pairs with:
    output:
        directory(plan.folder("pairs")),
    log:
        plan.log("pairs"),
    threads: 1
