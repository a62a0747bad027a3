"""The induction methods, the saved model and the tagger. Nothing here may read gold data."""
