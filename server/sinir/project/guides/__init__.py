"""The lessons that ship with Sinir. tests/project/test_guides.py checks what they claim."""

from sinir.project.guides import single_neuron, without_targets

GUIDES = {each.name: each for each in (*single_neuron.GUIDES, *without_targets.GUIDES)}
