<bncDoc><teiHeader>Title</teiHeader><stext><u><s><w>Owls </w><w>hoot </w><w>softly</w><c>.</c></s><s><w>Bats </w><mw><w>do </w><w>not</w></mw><c>.</c></s></u></stext></bncDoc>
