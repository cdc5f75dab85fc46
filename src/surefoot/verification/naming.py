"""Which of a table's labels a figure's words name."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from surefoot.verification import vocabulary
from surefoot.verification.figures import Figure
from surefoot.verification.terms import Terms

Key = TypeVar("Key", bound=Hashable)


class Named(NamedTuple, Generic[Key]):
    best: list[Key]
    """Those that no other label fits better."""
    whole: list[Key]
    """Those with every term in the sentence, even where a longer label fits better."""
    tied: list[Key]
    """Of the best, those that the words do not tell from one another."""
    is_subject: bool
    """The sentence is sure to mean them, and not the whole."""


class Labels(Generic[Key]):
    def __init__(self, labels: Mapping[Key, Terms]) -> None:
        self.terms = labels
        self._having: defaultdict[str, list[Key]] = defaultdict(list)
        for key, terms in labels.items():
            for term in terms:
                self._having[term].append(key)

    def continues_a_list(self, figure: Figure) -> bool:
        """For rows. In "Revenue: North 5, South 6", the 6's words only name another one."""
        if not (earlier := self._fitting(figure.alike_before)):
            return False
        own = figure.own_terms
        named = {key for key in self._sharing(own) if own <= self.terms[key]}
        return bool(named) and all(map(named.isdisjoint, earlier))

    def named_closely_by(self, figure: Figure, *, in_a_list: bool) -> list[Key]:
        """For columns. One that a sentence names elsewhere is some other figure's, or a list's."""
        own = figure.alike_before if in_a_list else figure.own_terms
        groups = self._fitting(own)
        if not groups and vocabulary.AMOUNT.search(figure.phrase.text):
            return [key for key, terms in self.terms.items() if not terms]  # Such as "Amount".
        return [key for group in groups for key in self._complete(group, own)]

    def named_by(self, figure: Figure) -> Named[Key]:
        """The nearest words decide. Those further off only choose among labels that tie."""
        sentence = figure.near_terms
        whole = [key for key in self._sharing(sentence) if self.terms[key] <= sentence]
        depth = next((at for at, scope in enumerate(figure.scopes) if self._sharing(scope)), None)
        if depth is None:
            return Named([], [], [], False)
        groups = [self._sharing(figure.scopes[depth])]
        said = frozenset[str]()
        for at, scope in enumerate(figure.scopes[depth:], depth):
            if at >= figure.near:
                groups = [self._complete(group, said) for group in groups]
            groups = [part for group in groups for part in self._fittest(group, scope)]
            said |= scope
        groups = [self._complete(group, said) for group in groups]
        tied = [key for group in groups if len({self.terms[k] for k in group}) > 1 for key in group]
        # In "North made 5, and the total was 9", and in "9, led by North", the 9 is not North's.
        is_own = bool(self._sharing(figure.subject_terms))
        is_subject = is_own or (depth < figure.preceding and "total" not in figure.operations)
        return Named([key for group in groups for key in group], whole, tied, is_subject)

    def _sharing(self, terms: Terms) -> list[Key]:
        known = sorted(self._having.keys() & terms)
        return list(dict.fromkeys(key for term in known for key in self._having[term]))

    def _fitting(self, terms: Terms) -> list[list[Key]]:
        return self._fittest(self._sharing(terms), terms)

    def _fittest(self, keys: Iterable[Key], scope: Terms) -> list[list[Key]]:
        """By the terms that they share with the scope, but for those that another's include."""
        by_shared: defaultdict[Terms, list[Key]] = defaultdict(list)
        for key in keys:
            by_shared[self.terms[key] & scope].append(key)
        return [
            group
            for shared, group in by_shared.items()
            if not any(shared < other for other in by_shared)
        ]

    def _complete(self, keys: list[Key], said: Terms) -> list[Key]:
        """ "Net sales" is not "Net sales, Europe"."""
        return [key for key in keys if self.terms[key] <= said] or keys
