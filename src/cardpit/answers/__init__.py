"""What an answer is made of, and the renderers that show one. Nothing here knows of cards."""
