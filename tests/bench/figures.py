"""How benchmarks write their figures."""


def duration(seconds):
    unit, size = ("s", 1) if seconds >= 0.9995 else ("ms", 1e-3) if seconds >= 0.9995e-3 else ("µs", 1e-6)
    return f"{seconds / size:.3g} {unit}"


def table(headings, rows):
    """In Markdown, each row as soon as it is ready."""
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for cells in rows:
        print(f"| {' | '.join(cell or '' for cell in cells)} |", flush=True)
