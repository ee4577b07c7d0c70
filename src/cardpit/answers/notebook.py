"""An answer as a notebook shows it."""

from cardpit.answers.blocks import Answer
from cardpit.answers.markup import marked_up


def as_html(answer: Answer) -> str:
    """
    >>> as_html(Answer("<b>Hearts</b> & Co")).splitlines()[1]
    '<p class="headline"><strong>&lt;b&gt;Hearts&lt;/b&gt; &amp; Co</strong></p>'
    """
    # Without these classes, Jupyter would set whatever lies between two dollar signs as a formula.
    opening = '<div class="tex2jax_ignore mathjax_ignore">'
    return "\n".join([opening, *map(marked_up, answer.blocks), "</div>"])
