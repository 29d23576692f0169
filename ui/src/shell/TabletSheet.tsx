import { QrCode } from "../controls/QrCode";
import { Sharing, useNetworkUrls } from "../start/Sharing";

export function TabletSheet() {
  const urls = useNetworkUrls();
  return (
    <>
      {urls.length > 0 && (
        <p className="hint">
          Scan this with a tablet on the same network. Anyone who has the address can run the show.
        </p>
      )}
      <div className="addresses">
        {urls.map((url) => (
          <figure key={url}>
            <QrCode text={`${url}#/align`} />
            <figcaption>{url}</figcaption>
          </figure>
        ))}
      </div>
      <Sharing hasUrl={urls.length > 0} label="Let a phone or tablet connect" />
    </>
  );
}
