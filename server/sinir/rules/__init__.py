"""The learning rules, one to a module."""

from importlib import import_module
from pkgutil import walk_packages

from sinir.rules.competing.art1 import ART1
from sinir.rules.competing.art2 import ART2
from sinir.rules.competing.competitive import Competitive
from sinir.rules.competing.counterprop import Counterpropagation
from sinir.rules.competing.kohonen import Kohonen
from sinir.rules.competing.lvq import LVQ
from sinir.rules.gradient.adam import Adam
from sinir.rules.gradient.backprop import Backprop
from sinir.rules.gradient.levenberg_marquardt import LevenbergMarquardt
from sinir.rules.gradient.rprop import Rprop
from sinir.rules.rule import Rule
from sinir.rules.single_layer.delta import Delta
from sinir.rules.single_layer.hebb import Hebb
from sinir.rules.single_layer.mcculloch_pitts import McCullochPitts
from sinir.rules.single_layer.perceptron import Perceptron
from sinir.rules.symmetric.hopfield import Hopfield
from sinir.rules.symmetric.hopfield_tank import HopfieldTank

__all__ = [
    "ART1",
    "ART2",
    "LVQ",
    "RULES",
    "Adam",
    "Backprop",
    "Competitive",
    "Counterpropagation",
    "Delta",
    "Hebb",
    "Hopfield",
    "HopfieldTank",
    "Kohonen",
    "LevenbergMarquardt",
    "McCullochPitts",
    "Perceptron",
    "Rprop",
    "Rule",
]

_IN_MENU_ORDER: list[type[Rule]] = [
    *(McCullochPitts, Hebb, Perceptron, Delta),
    *(Backprop, Rprop, Adam, LevenbergMarquardt),
    *(Hopfield, HopfieldTank),
    *(Competitive, Kohonen, LVQ, Counterpropagation, ART1, ART2),
]
_FOUND: list[type[Rule]] = [  # A new module needs no line here. Its rule comes last in the menus.
    each
    for module in walk_packages(__path__, f"{__name__}.")
    for each in vars(import_module(module.name)).values()
    if isinstance(each, type) and issubclass(each, Rule) and "name" in vars(each)
]
RULES = {rule.name: rule for rule in (*_IN_MENU_ORDER, *_FOUND)}
globals().update({rule.__name__: rule for rule in _FOUND})
