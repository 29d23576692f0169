/** The start page and its shows take turns at one address. This loads whichever is there now. */
export function reloadFromHost() {
  history.replaceState(null, "", `/${location.search}`);
  location.reload();
}
