"""The slides' other uses of Chinese Whispers: separating languages and finding word senses."""
