"""An empty deck. python-pptx's own is 4:3 throughout, and carries its author's name."""

from datetime import datetime

import pptx
from pptx.opc.constants import RELATIONSHIP_TYPE as RELATION
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.presentation import Presentation
from pptx.util import Emu

TITLE_ONLY = 5
"""Its place among the layouts."""
_LEFT_OVER = (RELATION.THUMBNAIL, RELATION.PRINTER_SETTINGS, RELATION.EXTENDED_PROPERTIES)
_NO_DATE = datetime(2000, 1, 1)


def blank_deck(width: int, height: int) -> Presentation:
    deck = pptx.Presentation()
    _resize(deck, width, height)
    _list_the_notes_master(deck)
    _drop_left_overs(deck)
    properties = deck.core_properties
    properties.author = properties.last_modified_by = properties.comments = ""
    properties.created = properties.modified = _NO_DATE
    return deck


def _resize(deck: Presentation, width: int, height: int) -> None:
    """The layouts too, for the slides that a presenter adds."""
    assert deck.slide_width and deck.slide_height
    across, down = width / deck.slide_width, height / deck.slide_height
    for page in (deck.slide_master, *deck.slide_layouts):
        for place in page.element.xpath(".//p:sp/p:spPr/a:xfrm"):
            place.x, place.cx = round(place.x * across), round(place.cx * across)
            place.y, place.cy = round(place.y * down), round(place.cy * down)
    [miniature] = deck.notes_master.element.xpath(".//p:sp[.//p:ph/@type='sldImg']/p:spPr/a:xfrm")
    miniature.cx = round(miniature.cx * across / max(across, down))
    miniature.cy = round(miniature.cy * down / max(across, down))
    deck.slide_width, deck.slide_height = Emu(width), Emu(height)
    del deck.element.sldSz.attrib["type"]


def _list_the_notes_master(deck: Presentation) -> None:
    """Keynote refuses a deck that has notes and lacks this entry."""
    link = deck.part.relate_to(deck.notes_master.part, RELATION.NOTES_MASTER)
    entry = f'<p:notesMasterIdLst {nsdecls("p", "r")}><p:notesMasterId r:id="{link}"/></p:notesMasterIdLst>'
    deck.element.find(qn("p:sldMasterIdLst")).addnext(parse_xml(entry))


def _drop_left_overs(deck: Presentation) -> None:
    for owner in (deck.part, deck.part.package):
        for link, relation in list(owner._rels.items()):  # a package has no public list of its links
            if relation.reltype in _LEFT_OVER:
                owner.drop_rel(link)
