# Given `labels`, the winner with named tags.
rule taught:
    input:
        summary=plan.input("summary"),
    output:
        directory(plan.folder("taught")),
    log:
        plan.log("taught"),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/taught.py"


# The page, and its figures and tables as files.
rule html_report:
    input:
        summary=plan.input("summary"),
        taught=plan.input("taught"),
    output:
        report(directory(plan.folder("html_report")), patterns=["figures/{name}.svg"], category="Figures"),
    log:
        plan.log("html_report"),
    resources:
        mem_mb=plan.memory(per_input_megabyte=3),
    params:
        settings=plan.settings,
    script:
        "../scripts/html_report.py"


# Copies tables and pages to the top of the results folder. Snakemake deletes a job's outputs before it starts, unless
# they are marked `update`, and the user may have edited these.
rule publish:
    input:
        summaries=plan.input("summaries"),
        reports=plan.input("reports"),
    output:
        directory(plan.stamp),
        [report(update(table), category="Tables") for table in plan.tables],
        report(update(plan.page), category="Report"),
    log:
        plan.log("publish", plan.stamp_key),
    resources:
        mem_mb=plan.memory(),
    params:
        settings=plan.settings,
    script:
        "../scripts/publish.py"
