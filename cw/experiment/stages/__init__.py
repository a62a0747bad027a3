"""One function a rule. Each fills the folder `out` from the folders of earlier jobs and its settings."""
