<document><meta>Film</meta><s id="1"><time id="T"/>Owls hoot
softly.</s><s id="2"><w>Bats</w><w>do</w><w>not</w><w>.</w></s></document>
