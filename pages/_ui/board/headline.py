"""The answer at the top: the two chances, what to do, and how far to trust them."""

from html import escape

import streamlit as st

from engine import InputError
from engine.board.coaching import editing
from engine.board.coaching.advice import Advice
from engine.board.coaching.following import Course, course_of, making, rewinding, taking_back
from engine.board.coaching.next_turns import answering, next_turn
from engine.board.coaching.results import Question
from engine.board.goals import CLEAR, LETHAL
from engine.board.scenario import Pool
from pages._ui.board import answers, drawing
from pages._ui.board.drawing import bold, group, line
from pages._ui.board.screen import Screen
from pages._ui.board.words import chance, doubts, goal_name, starred
from pages._ui.state import undo
from pages._ui.state.controls import control, on_tap
from pages._ui.text import plain
from pages._ui.widgets import refuse

_MOST_BUTTONS = 12


def headline(screen: Screen) -> None:
    """Always two elements, so that the boxes below keep their place while they are typed in."""
    try:
        course = course_of(screen.typed.value)
        advice = answers.advice_so_far(course)
    except InputError as error:
        refuse(error)
        _buttons(screen, None, None)
    else:
        _answer(screen, course, advice)
        _buttons(screen, course, advice)


def _answer(screen: Screen, course: Course, advice: Advice) -> None:
    question = course.question
    goals = [_goal(screen, course, advice, goal) for goal in (CLEAR, LETHAL)]
    chances, trust = group("goals", *goals), _trust(course, advice)
    if not question:
        play = f'<p class="play">{_what_to_do(course, advice)}</p>'
        drawing.show(chances, play, trust, look="advice")
    elif len(question.options) <= _MOST_BUTTONS:
        drawing.show(chances, _results(screen, question), trust, look="advice")
    else:
        with st.container(gap="xxsmall"):
            drawing.show(chances, trust, look="advice")
            _list_of_results(screen, question)


def _goal(screen: Screen, course: Course, advice: Advice, goal: str) -> str:
    """A chance, as the button that makes it the goal."""
    shown = starred(advice.prospects[goal]) if course.has_minions or goal == LETHAL else "–"
    tap = on_tap(f"play for {goal}", screen.typed.action("the goal", editing.with_goal, goal))
    return (
        f'<button {tap} class="goal" aria-pressed="{str(goal == advice.goal).lower()}">'
        f"{goal_name(course.now, goal)} <b>{escape(shown)}</b></button>"
    )


def _what_to_do(course: Course, advice: Advice) -> str:
    """In HTML."""
    now, best = course.now, advice.best
    if now.friendly.hero.dead:
        return bold("Your hero is dead.")
    if now.enemy.hero.dead:
        return bold("Their hero is dead.")
    if advice.rewind and advice.should_rewind:
        return f"{bold('Rewind.')} A fresh roll gives {escape(starred(advice.rewind))}."
    goal = goal_name(now, advice.goal)
    aim = "" if advice.goal in (CLEAR, LETHAL) else escape(f"{goal}, {starred(best)}: ")
    if best.steps:
        return aim + bold(f"{best.words}.")
    if not course.made and not (now.enemy.minions or now.held or now.friendly.minions):
        return "Type each side's minions, or tap <b>+</b>. Then set your mana and add your cards."
    if best.chance and (advice.goal != CLEAR or now.members(Pool.ENEMY_MINIONS)):
        return aim + bold("End your turn.")
    if best.chance:
        return "Their board is clear."
    no_line = "No line" if best.proved else "No line found so far"
    if aim:
        return f"{aim}{no_line.lower()} gets there with {now.mana} mana."
    if any(each.chance for each in advice.prospects.values()):
        wanted = "a clear" if advice.goal == CLEAR else "lethal"
        return f"{no_line} gives {wanted} with {now.mana} mana."
    hint = " Tap one of their minions to see if you can kill it." * bool(now.enemy.minions)
    return f"{no_line} gives lethal or a clear with {now.mana} mana.{hint}"


def _trust(course: Course, advice: Advice) -> str:
    """It names the mana, which is easily left as it was."""
    if course.guessed:
        guess = "That move has too many results to list, so this board is a guess."
        return line(f"{guess} Correct it to what happened.", "doubt")
    doubt = doubts(*advice.prospects.values())
    if course.now.is_over and not doubt:
        return line("Tap Reset for a new game.", "aside")
    mana = f", with {course.now.mana} mana" if advice.best.steps else ""
    if not doubt:
        return line(f"Exact{mana}, if you play your best after each roll.", "aside")
    unproved = not all(each.proved for each in advice.prospects.values())
    return line(doubt + " Still searching…" * (unproved and answers.will_improve(course)), "doubt")


def _results(screen: Screen, question: Question) -> str:
    buttons = (
        drawing.button(
            option.words,
            screen.key(f"saw {place}"),
            screen.typed.action("what happened", answering, option.seen),
            note=chance(option.chance, exact=True, digits=0),
        )
        for place, option in enumerate(question.options)
    )
    return f'<p class="play">{bold(question.words)}</p>' + group("pushes results", *buttons)


def _list_of_results(screen: Screen, question: Question) -> None:
    seen = {
        f"{each.words} ({chance(each.chance, exact=True)})": each.seen for each in question.options
    }
    control(
        st.selectbox,
        f"**{plain(question.words)}**",
        seen,
        key=screen.key("saw"),
        shows=None,
        edit=lambda chosen: screen.take("what happened", answering, seen[chosen]),
        index=None,
    )


def _buttons(screen: Screen, course: Course | None, advice: Advice | None) -> None:
    """Each keeps its place, whatever the answer is."""
    typed = screen.typed
    steps = advice.best.steps if advice else ()
    label, action, idle = "Played it", typed.action("the line", making, *steps), not steps
    if advice and advice.should_rewind:
        label, action, idle = "Rewound it", typed.action("rewinding", rewinding), False
    elif not course and typed.value.move:
        label, action, idle = "Take back", typed.action("taking back", taking_back), False
    stuck = not course or course.now.is_over or bool(course.question)
    drawing.show(
        drawing.button(label, screen.key("played"), action, "main", disabled=idle),
        drawing.button(
            "Next turn", "next turn", typed.action("next turn", next_turn), disabled=stuck
        ),
        drawing.button("Reset", "reset", screen.reset),
        *undo.buttons(typed),
        look="pushes turn",
    )
