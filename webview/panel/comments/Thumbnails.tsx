import type { VNode } from "preact";
import { IconButton } from "../ui/Button";
import { useWatched, type Watched } from "../ui/watched";
import type { Screenshots } from "./screenshots";

interface ThumbnailsProps {
  images: readonly string[];
  screenshots: Screenshots;
  /** Leave this out where screenshots cannot be removed. */
  onRemove?: (image: string) => void;
}

export function Thumbnails({ images, screenshots, onRemove }: ThumbnailsProps): VNode {
  return (
    <div class="screenshots">
      {images.map((image) => (
        <span key={image}>
          <Screenshot url={screenshots.urlOf(image)} />
          {onRemove && (
            <IconButton icon="close" label="Remove screenshot" onClick={() => onRemove(image)} />
          )}
        </span>
      ))}
    </div>
  );
}

function Screenshot({ url }: { url: Watched<string | undefined> }): VNode {
  return <img alt="Screenshot" src={useWatched(url)} />;
}
