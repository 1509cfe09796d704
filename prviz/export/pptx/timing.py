"""A slide's timing, in the form that PowerPoint writes for "Start: Automatically". python-pptx has no call for it."""

from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.shapes.base import BaseShape
from pptx.slide import Slide

_TIMING = """
<p:timing {namespaces}><p:tnLst><p:par>
  <p:cTn id="1" dur="indefinite" restart="never" nodeType="tmRoot"><p:childTnLst>
    <p:seq concurrent="1" nextAc="seek">
      <p:cTn id="2" dur="indefinite" nodeType="mainSeq"><p:childTnLst><p:par>
        <p:cTn id="3" fill="hold">
          <p:stCondLst>
            <p:cond delay="indefinite"/>
            <p:cond evt="onBegin" delay="0"><p:tn val="2"/></p:cond>
          </p:stCondLst>
          <p:childTnLst>{effects}</p:childTnLst>
        </p:cTn>
      </p:par></p:childTnLst></p:cTn>
      <p:prevCondLst><p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:prevCondLst>
      <p:nextCondLst><p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:nextCondLst>
    </p:seq>
    <p:video><p:cMediaNode>
      <p:cTn id="{id}" {repeats} fill="hold" display="0"><p:stCondLst><p:cond delay="indefinite"/></p:stCondLst></p:cTn>
      <p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl>
    </p:cMediaNode></p:video>
  </p:childTnLst></p:cTn>
</p:par></p:tnLst></p:timing>
"""
_AFTER_THE_PREVIOUS = """
<p:par><p:cTn id="{ids[0]}" fill="hold">
  <p:stCondLst><p:cond delay="{delay}"/></p:stCondLst>
  <p:childTnLst><p:par>
    <p:cTn id="{ids[1]}" presetID="1" presetClass="{kind}" presetSubtype="0" fill="hold" nodeType="afterEffect">
      <p:stCondLst><p:cond delay="0"/></p:stCondLst>
      <p:childTnLst>{action}</p:childTnLst>
    </p:cTn>
  </p:par></p:childTnLst>
</p:cTn></p:par>
"""
_PLAY = """
<p:cmd type="call" cmd="playFrom(0.0)"><p:cBhvr>
  <p:cTn id="6" dur="{milliseconds}" fill="hold"/>
  <p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl>
</p:cBhvr></p:cmd>
"""
_APPEAR = """
<p:set>
  <p:cBhvr>
    <p:cTn id="9" dur="1" fill="hold"><p:stCondLst><p:cond delay="0"/></p:stCondLst></p:cTn>
    <p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl>
    <p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst>
  </p:cBhvr>
  <p:to><p:strVal val="visible"/></p:to>
</p:set>
"""


def start_by_itself(slide: Slide, video: BaseShape, milliseconds: int, then_show: BaseShape | None) -> None:
    """With nothing to show after it, the video loops."""
    play = _PLAY.format(shape=video.shape_id, milliseconds=milliseconds)
    effects = _AFTER_THE_PREVIOUS.format(ids=(4, 5), delay=0, kind="mediacall", action=play)
    if then_show:
        appear = _APPEAR.format(shape=then_show.shape_id)
        effects += _AFTER_THE_PREVIOUS.format(ids=(7, 8), delay=milliseconds, kind="entr", action=appear)
    timing = _TIMING.format(
        namespaces=nsdecls("p"),
        effects=effects,
        id=10 if then_show else 7,
        repeats="" if then_show else 'repeatCount="indefinite"',
        shape=video.shape_id,
    )
    slide.element.replace(slide.element.find(qn("p:timing")), parse_xml(timing))
