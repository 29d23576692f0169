import { takeKeys } from "../controls/arrowKeys";
import { useAlign, type Chosen } from "./alignment";

export function chooseForKeys(chosen: Chosen) {
  useAlign.setState({ chosen });
  takeKeys();
}
