"""A model as a part of other libraries. Each module needs the extra of its name."""
