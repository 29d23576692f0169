import { encode } from "uqr";
import { fastSocket } from "../engine/connection";
import { useQuery } from "../engine/useQuery";

const LOOPBACK = /^(127\.|localhost$|\[::1\]$)/;

export function useNetworkUrls() {
  const urls = useQuery(() => fastSocket.call("engine.url"))?.urls ?? [];
  return urls.filter((url) => !LOOPBACK.test(new URL(url).hostname));
}

function QrCode({ text }: { text: string }) {
  const { size, data } = encode(text, { border: 4, ecc: "M" });
  const modules = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg className="qr-code" role="img" aria-label="QR code" viewBox={`0 0 ${size} ${size}`}>
      <path d={modules.join("")} />
    </svg>
  );
}

export function TabletSheet() {
  return (
    <>
      <p className="hint">Scan this with a tablet on the same network. Anyone who has the address can run the show.</p>
      <div className="addresses">
        {useNetworkUrls().map((url) => (
          <figure key={url}>
            <QrCode text={`${url}#/align`} />
            <figcaption>{url}</figcaption>
          </figure>
        ))}
      </div>
    </>
  );
}
