"""The one narrator: it words the facts that the hero perceived."""
