<TEI><teiHeader><p>Title</p>
<p>Licence</p></teiHeader><text><body><p><choice> <orig>Oul</orig> <reg>Owl</reg> </choice>s <app><rdg>hoot</rdg><rdg>hot</rdg></app> <app><rdg>loudly</rdg><lem><choice><unclear>softly</unclear><unclear>sofly</unclear></choice></lem></app>.</p><p>Bats do n<choice><am>°</am><ex>o</ex></choice>t.</p></body></text></TEI>
