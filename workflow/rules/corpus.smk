# Reads the corpus, or one shard of it, as the strings between its spaces. Its files are in the settings, since Snakemake
# would take braces in their names for wildcards, and their checksums are in the output's name.
rule chunks:
    output:
        directory(plan.folder("chunks")),
    log:
        plan.log("chunks"),
    threads: plan.reading_threads
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/chunks.py"


# Learns from all shards how the language is written, and splits them into tokens and sentences.
rule tokens:
    input:
        chunks=plan.input("chunks"),
    output:
        directory(plan.folder("tokens")),
    log:
        plan.log("tokens"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/tokens.py"


# The token store without the sentences of other languages.
rule main_language:
    input:
        tokens=plan.input("tokens"),
    output:
        directory(plan.folder("main_language")),
    log:
        plan.log("main_language"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/main_language.py"


# The vocabulary and its frequencies.
rule counts:
    input:
        tokens=plan.input("tokens"),
    output:
        directory(plan.folder("counts")),
    log:
        plan.log("counts"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/counts.py"


# How often each word precedes each other one.
rule pairs:
    input:
        tokens=plan.input("tokens"),
        counts=plan.input("counts"),
    output:
        directory(plan.folder("pairs")),
    log:
        plan.log("pairs"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/pairs.py"
