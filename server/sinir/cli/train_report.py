"""What `sinir train` says of a trained project: as JSON, and in words."""

import math
from dataclasses import asdict
from typing import Any

from sinir.common.problems import counted
from sinir.data.roles import listed, notes_on
from sinir.project.hints import hint_for
from sinir.project.judging import CrossValidation, importances, judge
from sinir.project.project import Project
from sinir.training.judgement import Classified, Regressed

MOST_CLASSES_SHOWN = 12
MOST_LINES_SHOWN = 5


def report(project: Project, crossed: CrossValidation | None) -> dict[str, Any]:
    data, run, patterns, judged = project.data, project.run, project.patterns, judge(project)
    assert data and run and patterns and project.encoding
    naive, errors = judged.baseline, run.history.errors[0, -1:].tolist()
    remarks = [remark.message for remark in project.rule.remarks(project.graph, patterns)]
    cautions = [judged.caution] if judged.caution and not crossed else []
    hint = hint_for(project)
    facts = {
        "metric": judged.metric,
        "score": judged.score,
        "scored_on": judged.part,
        "baseline": naive and {"method": naive.method, "score": naive.scores.get(judged.metric or "")},
        "scores": judged.scores,
        "epochs": run.epoch,
        "error": next((error for error in errors if math.isfinite(error)), None),
        "stop": run.stop,
        "rule": project.rule.name,
        "task": data.task if project.rule.needs_targets else None,
        "inputs": [code.name for code in project.encoding.inputs],
        "rows": {part: len(rows) for part, rows in data.parts._asdict().items()},
        "targets": list(map(_target, judged.targets)),
        "importances": list(map(asdict, importances(project))) if judged.targets else [],
        "worst": [{**_finite(asdict(miss)), "row": miss.row + 1} for miss in judged.worst],
        "notes": [*data.table.notes, *notes_on(data), *remarks, *cautions],
        "hint": hint and {"kind": hint.kind, "message": hint.message, "fixes": list(map(asdict, hint.fixes))},
    }
    if project.goal:
        facts["goal_met"] = project.goal.is_met(project.scores)
    if crossed:
        facts |= {"metric": crossed.metric, "score": crossed.mean, "scored_on": "folds"}
        facts |= {"folds": list(crossed.scores), "std": crossed.deviation}
        if naive:
            facts["baseline"] = {"method": naive.method, "score": crossed.baseline}
    return facts


def in_words(facts: dict[str, Any]) -> list[str]:
    rows, naive, part = facts["rows"], facts["baseline"], facts["scored_on"]
    names = [target["name"] for target in facts["targets"]]
    lines = [f"Predicting {listed(names)} ({facts['task']}) from" if names else "Learning from"]
    lines[0] += f" {listed(facts['inputs'])}."
    lines += facts["notes"]
    epochs, learnt = counted(facts["epochs"], "epoch"), counted(rows["training"], "row")
    lines += ["", f"{epochs} of {facts['rule']} on {learnt}, to an error of {_short(facts['error'])}."]
    if part == "folds":
        lines.append(
            f"{facts['metric']} {_short(facts['score'])} ± {_short(facts['std'])} over {len(facts['folds'])} folds."
        )
    elif facts["metric"]:
        lines.append(f"{_scores(facts['scores'])} on {counted(rows[part], part + ' row')}.")
    if naive and naive["score"] is not None:
        lines.append(f"Always answering {naive['method']} gives {facts['metric']} {_short(naive['score'])}.")
    if "goal_met" in facts:
        lines.append("The goal is met." if facts["goal_met"] else "The goal is not met.")
    if hint := facts["hint"]:
        lines += ["", " ".join(["Hint:", hint["message"], *(f"{fix['label']}." for fix in hint["fixes"])])]
    return lines if part == "folds" else lines + _details(facts)


def _details(facts: dict[str, Any]) -> list[str]:
    lines = []
    for target in facts["targets"][:MOST_LINES_SHOWN]:
        if 0 < len(target.get("classes", ())) <= MOST_CLASSES_SHOWN:
            lines += ["", *_confusion(target)]
        elif len(facts["targets"]) > 1:
            lines += ["", f"{target['name']}: {_scores(target['scores'])}"]
    if matter := facts["importances"][:MOST_LINES_SHOWN]:
        lines += ["", "The score that is lost without each input:"]
        lines += [f"  {each['loss']:7.3f}  {each['column']}" for each in matter]
    if worst := facts["worst"][:MOST_LINES_SHOWN]:
        lines += ["", "The worst rows, counted from the first below the header:"]
        for miss in worst:
            pairs = [
                f"{_short(miss['predicted'][name])} for {_short(actual)}" for name, actual in miss["actual"].items()
            ]
            lines.append(f"  {miss['row']:7,}  {'; '.join(pairs[:MOST_LINES_SHOWN])}")
    return lines


def _confusion(target: dict[str, Any]) -> list[str]:
    rows = [["actual \\ predicted", *target["classes"], "recall"]]
    for label, counts, recall in zip(target["classes"], target["confusion"], target["recall"], strict=True):
        rows.append([label, *map(str, counts), _short(recall)])
    rows.append(["precision", *map(_short, target["precision"]), ""])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)).rstrip() for row in rows]


def _target(target: Classified | Regressed) -> dict[str, Any]:
    facts: dict[str, Any] = {"name": target.name, "scores": target.scores}
    if isinstance(target, Classified):
        facts |= {"classes": target.classes, "confusion": target.confusion.tolist()}
        facts |= {"precision": target.precision, "recall": target.recall}
    return facts


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(each) for key, each in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _scores(scores: dict[str, float]) -> str:
    return ", ".join(f"{name} {_short(score)}" for name, score in scores.items())


def _short(value: float | str | None) -> str:
    return (
        "–"
        if value is None
        else value
        if isinstance(value, str)
        else f"{value:.4g}"
        if abs(value) < 1e4
        else f"{value:,.0f}"
    )
