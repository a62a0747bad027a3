<TEI><teiHeader><p>Title</p>
<p>Licence</p></teiHeader><text><body><p>Ow<lb break="no"/>
 ls ho 
<pb break="no"/><fw>7</fw> <lb break="no"/>ot soft<pc>-</pc><lb break="no"/>ly.</p>
<p>Ba-<lb/>
ts<lb/>do<space/>not.</p></body></text></TEI>
