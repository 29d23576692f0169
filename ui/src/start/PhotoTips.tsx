/** A photo as it should be: the whole of the light, with dark all round. */
export function Framing() {
  return (
    <svg className="framing" viewBox="0 0 160 90" aria-hidden>
      <path className="framing-light" d="M30 17 132 13 135 75 27 77z" />
      <path className="framing-thing" d="M55 76V46l26-20 26 20v29zM75 76V57h12v19M62 50h8v8h-8zM92 50h8v8h-8z" />
      <path className="framing-corners" d="M8 20V6h14M138 6h14v14M152 70v14h-14M22 84H8V70" />
    </svg>
  );
}

export function PhotoTips() {
  return (
    <ul className="tips">
      <li>Stand right by the projector's lens.</li>
      <li>Get in all four corners of the light.</li>
      <li>Turn the flash off, and hold still.</li>
    </ul>
  );
}
