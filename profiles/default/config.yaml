cores: all
scheduler: greedy        # halves the overhead of many small jobs
rerun-incomplete: true   # after a killed run
rerun-triggers: [mtime]  # settings, code and input are all in the paths of outputs
quiet: [rules, host, reason]
