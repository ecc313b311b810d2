"""What waking a frozen box adds to a command."""
from .measure import Case, Contender, Figure, Samples, Target
from .subject import Vitrine


def wake(vitrine: Vitrine) -> Case:
    sleeper, awake = vitrine.start_box(), vitrine.start_box()

    def freeze() -> None:
        vitrine.call("POST", f"/v1/boxes/{sleeper}/freeze")

    freeze()
    frozen = Contender("Vitrine over REST, frozen", lambda: vitrine.execute(sleeper, ["true"]), tidy=freeze)
    ready = Contender("Vitrine over REST, ready", lambda: vitrine.execute(awake, ["true"]))

    def figures(samples: dict[str, Samples]) -> list[Figure]:
        return [Figure("Waking adds", samples[frozen.name].median - samples[ready.name].median, "ms", at_most=10)]

    return Case("Run `true` in a frozen box", [frozen, ready], Target(frozen, ready, None), figures=figures)
