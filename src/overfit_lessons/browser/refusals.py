"""What a reader is told when work fails. It is never the raw text of an exception."""

import dis
import traceback

from overfit_lessons.models.polynomial import ConvergenceError

from .files import in_page_terms

OUR_FAULT = (
    "This could not be worked out. The fault is in the site, and not in what you did. "
    "Other settings, or other data, may still work."
)
NO_MEMORY = "The browser ran out of memory. Try fewer rows, or close some other tabs."


def reason(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return NO_MEMORY
    if isinstance(error, ValueError | ConvergenceError) and _is_our_message(error):
        return in_page_terms(ValueError(*error.args))
    traceback.print_exception(error)  # to the browser's console, for whoever will mend it
    return OUR_FAULT


def _is_our_message(error: Exception) -> bool:
    """Whether one of the library's own ``raise`` statements made it. numpy has ValueErrors too."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if not last or not last.tb_frame.f_globals["__name__"].startswith("overfit_lessons."):
        return False
    return dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
