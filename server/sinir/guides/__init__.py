"""The lessons that ship with Sinir. tests/guides checks what they claim."""

from sinir.guides import downhill, single_neuron, without_targets

GUIDES = {each.name: each for each in (*single_neuron.GUIDES, *downhill.GUIDES, *without_targets.GUIDES)}
