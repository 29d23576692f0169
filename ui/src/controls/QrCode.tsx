import { encode } from "uqr";

export function QrCode({ text }: { text: string }) {
  const { size, data } = encode(text, { border: 4, ecc: "M" });
  const modules = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg className="qr-code" role="img" aria-label="QR code" viewBox={`0 0 ${size} ${size}`}>
      <path d={modules.join("")} />
    </svg>
  );
}
