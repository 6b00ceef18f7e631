"""A policy as the bytes that a machine plays from, so that an exported game needs no numpy.

They fit only the ruleset and the release that packed them.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.runtime.records import PolicyMachine, memory_of


@dataclass(frozen=True, eq=False)
class PackedPolicy:
    content: bytes  # a kernel `Style`, and then its `Network`

    @staticmethod
    def seated_in(machine: PolicyMachine) -> "PackedPolicy":
        """The policy in the machine's first place."""
        repertoire = machine.repertoire
        return PackedPolicy(b"".join([memory_of(repertoire.styles[0]), memory_of(repertoire.networks[0])]))

    def seat(self, machine: PolicyMachine) -> None:
        """Puts it in the first place of a machine that plays by no other policy."""
        style = memory_of(machine.repertoire.styles[0])
        size = len(style)
        style[:] = self.content[:size]
        if vars(machine).get("packed") is not self:
            memory_of(machine.repertoire.networks[0])[:] = memoryview(self.content)[size:]
            vars(machine)["packed"] = self


# What `learned` plays by, for each game that has brought its policy with it.
brought: WeakKeyDictionary[Compiled, PackedPolicy] = WeakKeyDictionary()
