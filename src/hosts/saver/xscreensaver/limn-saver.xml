<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="limn-saver" _label="limn">
  <command arg="--root"/>

  <select id="preset">
    <option id="usual-preset" _label="Usual colour"/>
    <option id="kuro" _label="Kuro" arg-set="--preset kuro"/>
    <option id="neural-bleed" _label="Neural Bleed" arg-set="--preset neural-bleed"/>
    <option id="rust-signal" _label="Rust Signal" arg-set="--preset rust-signal"/>
    <option id="toxic-haze" _label="Toxic Haze" arg-set="--preset toxic-haze"/>
    <option id="biolink" _label="Biolink" arg-set="--preset biolink"/>
    <option id="ghost-protocol" _label="Ghost Protocol" arg-set="--preset ghost-protocol"/>
    <option id="voidwitch" _label="Voidwitch" arg-set="--preset voidwitch"/>
    <option id="circuit" _label="Circuit" arg-set="--preset circuit"/>
    <option id="crimson" _label="Crimson" arg-set="--preset crimson"/>
    <option id="phosphor" _label="Phosphor" arg-set="--preset phosphor"/>
    <option id="ember" _label="Ember" arg-set="--preset ember"/>
    <option id="spectre" _label="Spectre" arg-set="--preset spectre"/>
    <option id="pearl" _label="Pearl" arg-set="--preset pearl"/>
  </select>

  <select id="speed">
    <option id="usual-speed" _label="Usual speed"/>
    <option id="slow" _label="Slow" arg-set="--speed slow"/>
    <option id="norm" _label="Normal" arg-set="--speed norm"/>
    <option id="fast" _label="Fast" arg-set="--speed fast"/>
  </select>

  <number id="glitches" type="slider" arg="--crt-intensity %"
          _label="Glitches" _low-label="None" _high-label="Many" low="0.0" high="1.0" default="0.35"/>

  <number id="fps" type="spinbutton" arg="--fps %" _label="Frames a second" low="1" high="240" default="30"/>

  <_description>
A flight over wireframe hills, on a glowing tube.

The look and the colours are those of Johannes Kaindl's Kuro screensaver.
  </_description>
</screensaver>
