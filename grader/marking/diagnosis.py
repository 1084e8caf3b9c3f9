"""Explaining a paper's wrong answers with the fewest causes.

Answers are taken in the order of the graph. One that follows from the causes found so far is carried. For any other,
each kind of cause is tried in turn, and the one that leaves the fewest answers unexplained is kept.
"""

from collections.abc import Iterable, Iterator

from grader.marking.answers import Answer
from grader.marking.findings import AS_LIKELY, Case, Finding, Findings, Option, charged_once, naming
from grader.marking.matching import pairs_of_mistakes, single_mistakes
from grader.marking.sheets import Sheet
from grader.marking.slips import early_rounding, hidden_slips
from grader.marking.supposed import Supposed
from grader.marking.trail import Trail
from grader.stats.plan import mask_of

WEAK = 0.012
MOST_POSTPONED = 3
UNEXPLAINED = 1.5  # the cost of a cause that is no catalogued mistake; one that is costs 1
HOPELESS = 6  # a cost that no other order of working brings down to one or two causes


def diagnose(sheets: list[Sheet], answers: list[Answer]) -> tuple[Sheet, Findings]:
    """A finding for each answer that is not right, by question id, on the sheet that needs the fewest causes."""
    best: tuple[Sheet, Findings] | None = None
    for sheet in sheets[:2]:
        for findings in _readings(sheet, answers):
            if best is None:
                best = sheet, findings
            elif _cost(findings) < _cost(best[1]):
                best = sheet, _with_rival(findings, best[1])
            else:
                best = best[0], _with_rival(best[1], findings)
        # Tried again on rounded logarithms, a lone unexplained error finds a false mistake as often as a true one.
        if best and not UNEXPLAINED < _cost(best[1]) <= HOPELESS:
            break
    assert best
    sheet, findings = best
    causes = [findings[name] for name in _causes(findings)]
    if len(causes) > 1 and any(it.is_weak or not it.mistakes for it in causes):
        from grader.marking.miscopy import is_miscopied

        if is_miscopied(sheets[0], answers):
            wrong = [answer for answer in answers if answer.task.question.id in findings]
            return sheet, charged_once(Finding("miscopy"), sorted(wrong, key=_depth))
    return best


def _depth(answer: Answer) -> int:
    return max(claim.step for claim in answer.claims)


def _causes(findings: Findings) -> list[str]:
    return [name for name, finding in findings.items() if finding.cause not in ("carried", "barred")]


def _cost(findings: Findings) -> float:
    charged = [it for it in findings.values() if it.cause != "carried"]
    return sum(1 if it.mistakes or it.cause == "barred" else UNEXPLAINED for it in charged)


def _with_rival(findings: Findings, rival: Findings) -> Findings:
    """Where each reading has one cause, the mistakes of both are named."""
    causes = [[each[name] for name in _causes(each)] for each in (findings, rival)]
    match causes:
        case [[own], [other]] if other.cause in ("mistake", "either") and own.cause in ("mistake", "either", "unknown"):
            return findings | {_causes(findings)[0]: naming(own.mistakes + other.mistakes)}
    return findings


def _readings(sheet: Sheet, answers: list[Answer]) -> Iterator[Findings]:
    """In the order of the graph first. But SSR may have come from SSE, or r from R², so try those orders too."""
    wrong = [answer for answer in answers if not sheet.is_right(answer)]
    right = [answer for answer in answers if sheet.is_right(answer)]
    place = {it.task.question.id: (_depth(it), 0) for it in wrong}
    postponed: list[Answer] = []
    while True:
        findings = _explain_in_order(sheet, sorted(wrong, key=lambda it: place[it.task.question.id]), right, postponed)
        yield findings
        if _cost(findings) > HOPELESS:
            return
        unexplained_first = sorted(_causes(findings), key=lambda name: bool(findings[name].mistakes))
        causes = [
            it for name in unexplained_first for it in wrong if it.task.question.id == name and it not in postponed
        ]
        sourced = ((it, later) for it in causes if (later := _sources(sheet, it, wrong)))
        answer, sources = next(sourced, (None, list[Answer]()))
        if answer is None or len(postponed) == MOST_POSTPONED or (postponed and _cost(findings) <= 1):
            return
        name = answer.task.question.id
        place[name] = (max(place[it.task.question.id][0] for it in sources), len(sheet.steps) - place[name][0])
        postponed.append(answer)


def _sources(sheet: Sheet, answer: Answer, wrong: list[Answer]) -> list[Answer]:
    """The later wrong answers from which a route runs straight back to this one."""
    step = sheet.steps[answer.claims[0].step]
    later = {source for route in step.back_routes for source in route.inputs if source > step.index}
    return [it for it in wrong if any(claim.typed and claim.step in later for claim in it.claims)]


def _explain_in_order(sheet: Sheet, wrong: list[Answer], right: list[Answer], postponed: list[Answer]) -> Findings:
    working = Supposed.carrying(sheet).ignoring(postponed)
    findings: Findings = {}
    charged: set[str] = set()
    touched = 0  # a mask of the steps that the answers so far, and their causes, can have changed
    unexplained = 0
    for position, answer in enumerate(wrong):
        waiting = [it for it in postponed if it.task.question.id not in findings and it is not answer]
        if _follows(working, answer, touched, with_detours=not unexplained or len(_causes(findings)) < 2):
            finding = Finding("carried")
            if any(answer in _sources(sheet, it, wrong) for it in waiting):
                working = working.assuming({}, answer.claims)
        elif _follows_from_impossible(working, answer, [it for it in wrong[:position] if it not in waiting]):
            finding = Finding("barred")
        else:
            others = [it for it in wrong[position + 1 :] if it not in waiting]
            finding, working, _, doubt = _explain(Case(working, answer, others, right), with_pairs=not unexplained)
            finding = finding._replace(is_weak=doubt > WEAK or finding.cause in ("rounding", "shortcut"))
            ids = {named.mistake.id for named in finding.mistakes}
            if ids <= charged if finding.cause == "both" else ids & charged:
                finding = Finding("carried")  # the same mistake again costs nothing more
            charged |= ids
        findings[answer.task.question.id] = finding
        unexplained += finding.is_unexplained
        for index in (*working.faults, *(claim.step for claim in answer.claims if claim.typed)):
            touched |= sheet.steps[index].feeds_either_way
        if answer in postponed:
            working = working.ignoring(waiting)
    return findings


def _follows(working: Supposed, answer: Answer, touched: int, with_detours: bool) -> bool:
    """From an unexplained error and any other, some detour leads to almost any number."""
    is_touched = any(touched >> claim.step & 1 for claim in answer.claims)
    return is_touched and (working.fits(answer) or (with_detours and working.thoroughly.fits(answer)))


def _follows_from_impossible(working: Supposed, answer: Answer, earlier: list[Answer]) -> bool:
    """It earns nothing, but it is no new mistake either."""
    sheet, own = working.sheet, mask_of(claim.step for claim in answer.claims)
    barred = [claim for it in earlier for claim in it.claims if claim.typed and not sheet.can_carry(claim)]
    barred = [it for it in barred if sheet.steps[it.step].feeds_either_way & own]
    return bool(barred) and working.recklessly(barred).fits(answer)


def _explain(case: Case, with_pairs: bool) -> Option:
    """Beside an error that nothing explains, a pair of mistakes that fits is more likely a fluke than a find."""
    answer = case.answer
    cut_short = case.working.fits(answer, loosely=True)
    if cut_short and answer.short:
        return case.option(Finding("short"), case.working)
    trail = Trail(case.working, answer)
    # Numbers this coarse fit some mistake by chance, and their coarseness is a cause in plain sight.
    rounding_first = case.is_coarse and answer.task.kind in ("number", "interval")
    if rounding_first and (rough := _likeliest(early_rounding(case, trail))):
        return rough
    best = _likeliest(single_mistakes(case, trail), is_carried=case.is_possible)
    if answer.task.kind in ("choice", "count") or (best and not best.left):
        return best or case.unexplained
    if best and best.left > case.unexplained.left:  # it would spoil answers that follow from this one as typed
        best = None
    if not best and cut_short and not all(claim.is_long for claim in answer.claims):
        return case.unexplained._replace(finding=Finding("short"))
    if with_pairs and (not best or best.left == case.unexplained.left):  # one that explains no other may be a fluke
        pair = _likeliest(pairs_of_mistakes(case, trail))
        best = pair if pair and (not best or pair.left < best.left) else best
    if not best and not rounding_first:
        best = _likeliest(early_rounding(case, trail))
    if not best and cut_short and case.sheet.steps[trail.telling.step].is_derived:
        return case.unexplained._replace(finding=Finding("rounding"))
    fallback = best or case.unexplained
    slip = _likeliest(hidden_slips(case, trail)) if fallback.left else None
    # A free value can be tuned to any one answer, so it must explain two more to displace a named cause.
    return slip if slip and slip.left + bool(best) < fallback.left else fallback


def _likeliest(found: Iterable[Option], is_carried: bool = True) -> Option | None:
    """A mistake that makes an answer impossible is not carried, so it is no worse a rival for explaining less."""
    options = sorted(found, key=lambda option: (option.left, option.doubt))
    if not options or options[0].finding.cause != "mistake":
        return options[0] if options else None
    best = options[0]
    rivals = [it for it in options if (it.left == best.left or not is_carried) and it.doubt <= AS_LIKELY * best.doubt]
    return best._replace(finding=naming(option.finding.mistakes[0] for option in rivals))
