# Runs early, so that unusable gold stops the run before the long stages.
use rule tokens as gold with:
    output:
        directory(plan.folder("gold")),
    log:
        plan.log("gold"),
    priority: 1
    threads: 1


# The bigrams behind the likelihood.
use rule tokens as transitions with:
    output:
        directory(plan.folder("transitions")),
    log:
        plan.log("transitions"),
    threads: 1
    resources:
        mem_mb=plan.memory(per_input_megabyte=1),


# A row for each clustering.
use rule tokens as scores with:
    output:
        directory(plan.folder("scores")),
    log:
        plan.log("scores"),
    threads: 1
    resources:
        mem_mb=plan.memory(per_input_megabyte=2),


# Ranks the configurations and chooses one clustering.
use rule tokens as summary with:
    output:
        directory(plan.stamp),
        report(plan.tables, category="Tables"),
    log:
        f"{plan.results}/logs/summary/latest.log",
    threads: 1


rule html_report:
    input:
        rules.summary.output,
    output:
        page=report(f"{plan.results}/report.html", category="Report"),
        figures=report(directory(f"{plan.results}/figures"), patterns=["{name}.svg"], category="Figures"),
    log:
        f"{plan.results}/logs/report/latest.log",
    conda:
        "../envs/cw.yaml"
    resources:
        mem_mb=plan.memory(per_input_megabyte=3),
    script:
        "../scripts/report.py"
