import type { LucideIcon } from "lucide-react";
import { Toggle } from "../../controls/buttons";
import { Fader } from "../../controls/Fader";
import { linear } from "../../controls/scale";

export interface ToolChoice<Tool> {
  tool: Tool;
  label: string;
  Icon: LucideIcon;
  needsPhoto?: boolean;
  /** In a bar of one row, its name shows only when it is pointed at. */
  isIconOnly?: boolean;
}

export const ONE_TO_HUNDRED = linear({ min: 1, max: 100, step: 1 });

interface Props<Tool> {
  tools: ToolChoice<Tool>[];
  hasPhoto?: boolean;
  value: Tool;
  onChange: (tool: Tool) => void;
}

export function ToolPicker<Tool extends string>({ tools, hasPhoto, value, onChange }: Props<Tool>) {
  return (
    <div className="segments" role="group" aria-label="Tool">
      {tools.map(({ tool, label, Icon, needsPhoto, isIconOnly }) => (
        <Toggle
          key={tool}
          className={isIconOnly ? "icon" : undefined}
          aria-label={label}
          title={needsPhoto && !hasPhoto ? "Import a photo first" : label}
          disabled={needsPhoto && !hasPhoto}
          isOn={tool === value}
          onChange={() => onChange(tool)}
        >
          <Icon /> <span>{label}</span>
        </Toggle>
      ))}
    </div>
  );
}

export function RadiusFader(props: { value: number; onChange: (radius: number) => void }) {
  return <Fader label="Radius" scale={ONE_TO_HUNDRED} format={(pixels) => `${pixels} px`} {...props} />;
}
