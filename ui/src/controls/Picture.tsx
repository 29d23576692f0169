export function Picture({ jpeg, className = "thumbnail" }: { jpeg: string | null | undefined; className?: string }) {
  if (!jpeg) return <div className={className} />;
  return <img className={className} src={`data:image/jpeg;base64,${jpeg}`} alt="" draggable={false} />;
}
