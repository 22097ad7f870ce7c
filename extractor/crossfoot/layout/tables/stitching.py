"""Which parts are one table."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from msgspec.structs import replace

from crossfoot.boxes import touch
from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.tables.continuation import SMALL_PART, Between, is_large, is_named_list, weigh
from crossfoot.layout.tables.part_labels import fresh_lines, label_parts, leave_name_above
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.recipe import Recipe, Region

MOST_PAGES_BETWEEN = 3  # of terms, cheque images or advertisements; blank ones are not counted

SAME_TABLE = LayoutQuestion(
    "join", yes='Carry the table on at "{0}"', no='Start a new table at "{0}"'
)


def stitch(pages: Iterable[list[Part]], recipe: Recipe) -> list[Chain]:
    """The parts of each table, given those on each page that is not blank."""
    chains: list[Chain] = []
    open_chains: list[tuple[Chain, Between]] = []
    for parts in pages:
        for part in (piece for whole in parts for piece in _parted(whole, recipe.partings)):
            leave_name_above(part)
            chain = _chain_for(part, open_chains, recipe)
            if chain is None and _touched(part, recipe.joins) and chains and not part.parted:
                chain = chains[-1]
            if chain is None:
                chains.append(chain := [])
            chain.append(part)
            open_chains = [pair for pair in open_chains if pair[0] is not chain]
            is_table = part.parted or is_large(part) or is_named_list(part)
            for _, between in open_chains:
                between.table = part if is_table else between.table
                between.boxes += [] if is_table else [part]
            open_chains.append((chain, Between()))
        for _, between in open_chains:
            between.pages += 1
        open_chains = [
            (chain, between)
            for chain, between in open_chains
            if between.pages < (MOST_PAGES_BETWEEN + 1 if _is_substantial(chain) else 1)
        ]
    for chain in chains:
        label_parts(chain)
    return chains


def _chain_for(
    part: Part, open_chains: list[tuple[Chain, Between]], recipe: Recipe
) -> Chain | None:
    """The table that the user joins the part to, or else the one that it most likely continues."""
    if part.parted or _touched(part, recipe.joins):
        near = [chain for chain, between in open_chains if not between.table]
        before = max(
            near, key=lambda chain: (is_large(chain[-1]), len(chain[-1].body)), default=None
        )
        if part.parted and before and not part.head:
            part.header_from = before[0].header_from or before[0]
        return None if part.parted else before
    weighed = []
    for chain, between in reversed(open_chains):
        own = _as_continuation(part, chain)
        if evidence := weigh(chain, own, between, join_lists=recipe.join_lists):
            weighed.append((evidence, chain, own))
    if not weighed:
        return None
    evidence, chain, own = max(weighed, key=lambda found: sum(found[0].values()))
    opening = [*fresh_lines(chain[-1], own)[-1:], own.lines[0]]
    if not part.canvas.decide(SAME_TABLE, opening, own.lines[:1], evidence):
        return None
    part.head, part.body = own.head, own.body
    return chain


def _is_substantial(chain: Chain) -> bool:
    return bool(chain[0].head and chain[0].tracks.numeric) or len(chain[0].body) > SMALL_PART


def _as_continuation(part: Part, chain: Chain) -> Part:
    """A page may open with a record that has no figures, or with a line of a record's text, which
    looks like a header."""
    first, last = chain[0].header_from or chain[0], chain[-1]
    if not part.head or not first.head or part.canvas is last.canvas:
        return part
    own, real = (max(each.head, key=lambda line: len(line.chunks)) for each in (part, first))
    if own.running or own.bold or own.text == real.text:
        return part
    if not part.tracks.numeric and not first.tracks.numeric:
        unlike_headings = real.bold or own.chunks[0].shape is not real.chunks[0].shape
        is_false = unlike_headings and not fresh_lines(last, part)
    else:
        wrapped = part.tracks.starts[0] < own.x0 < part.tracks.label_end
        is_false = wrapped and 2 * len(own.chunks) < len(real.chunks) and real.bold
    return replace(part, head=[], body=part.lines) if is_false else part


def _touched(part: Part, regions: tuple[Region, ...]) -> bool:
    return any(region.page == part.number and touch(region.box, part.box) for region in regions)


def _parted(part: Part, partings: tuple[Region, ...]) -> list[Part]:
    """The part, cut above each row at which the user starts a new table."""
    tops = [region.box.top for region in partings if _touched(part, (region,))]
    starts = {sum(line.middle < top for line in part.body) for top in tops} - {len(part.body)}
    if not starts:
        return [part]
    return [
        replace(
            part,
            head=[] if start else part.head,
            body=part.body[start:stop],
            lead=[] if start else part.lead,
            tail=part.tail if stop == len(part.body) else [],
            parted=start in starts,
            chosen=True,
        )
        for start, stop in pairwise(sorted({0, *starts, len(part.body)}))
    ]
