"""Results for the eye: the report and the graph explorer."""
