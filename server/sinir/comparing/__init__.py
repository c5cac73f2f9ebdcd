"""Races, sweeps and searches, all made of independent trials."""
