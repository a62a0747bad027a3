# The workflow itself is in workflow/. A Snakefile that only includes another runs nothing, hence this rule.
include: "workflow/Snakefile"


rule default:
    default_target: True
    input:
        rules.all.input,
