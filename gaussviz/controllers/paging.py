"""Going through a lesson: each step's question, and then its answer."""

from dataclasses import replace

from gaussviz.model.document import Document, Lesson, Place, Step


def current_step(document: Document) -> Step:
    assert document.lesson is not None
    return document.lesson.steps[document.place.step]


def at(lesson: Lesson, place: Place) -> Document:
    scene = lesson.steps[place.step].scene
    if not (place.asking and scene.view.hidden):
        before = lesson.steps[max(place.step - place.asking, 0)].scene
        scene = before.amended("view", hidden=())
    return replace(scene, lesson=lesson, place=place)


def start_of(lesson: Lesson, step: int) -> Place:
    return Place(step, lesson.steps[step].asks)


def following(document: Document) -> Place | None:
    assert document.lesson is not None
    step = document.place.step
    if document.place.asking:
        return Place(step)
    return start_of(document.lesson, step + 1) if step + 1 < len(document.lesson.steps) else None


def preceding(document: Document) -> Place | None:
    place = document.place
    if not place.asking and current_step(document).asks:
        return Place(place.step, asking=True)
    return Place(place.step - 1) if place.step else None


def is_untouched(document: Document) -> bool:
    return document.lesson is not None and at(document.lesson, document.place).same_work(document)


def shows_formula(document: Document) -> bool:
    """Also once the lecturer has left the step for another topic, which would be of little use without."""
    assert document.lesson is not None
    step = current_step(document)
    own_scene = not document.place.asking or bool(step.scene.view.hidden)
    return (step.formula and own_scene) or document.view.topic != at(
        document.lesson, document.place
    ).view.topic
