"""For property tests whose input may be bad."""

from hypothesis import reject

from engine import InputError


def accepted(read, *arguments, **options):
    """What `read` returns. If it refuses, that must be in a sentence, and another input is drawn.

    So only accepted input counts as an example, and a reader that refuses everything fails.
    """
    try:
        return read(*arguments, **options)
    except InputError as refusal:
        sentence = str(refusal)
    assert " " in sentence
    assert sentence.endswith((".", "?"))
    return reject()
