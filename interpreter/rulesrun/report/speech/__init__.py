"""A game in progress in the players' language: the log, prompts, buttons, figures and refusals."""

from rulesrun.report.speech.figures import Figure
from rulesrun.report.speech.prompts import Prompt
from rulesrun.report.speech.sentences import Mention, Sentence, text_of
from rulesrun.report.speech.voice import Reply, Voice

__all__ = ["Figure", "Mention", "Prompt", "Reply", "Sentence", "Voice", "text_of"]
