import { type JSX, render } from "preact";
import { useEffect } from "preact/hooks";
import type { Choices } from "../shapes.ts";
import { useRoute } from "./route.ts";
import { SessionScreen } from "./session-screen.tsx";
import { SessionsScreen } from "./sessions-screen.tsx";
import { UsageScreen } from "./usage-screen.tsx";
import { useAnswer } from "./use-answer.ts";

function App(): JSX.Element {
  const [{ path, params }, onChange] = useRoute();
  const props = { params, onChange, choices: useAnswer<Choices>("/choices").answer };
  const isSession = /^\/session\/[^/]+\/[^/]+$/.test(path);
  useEffect(() => {
    document.title = path === "/usage" ? "Usage · Baton" : "Sessions · Baton";
  }, [path]);
  const screen = path === "/usage" ? <UsageScreen {...props} /> : <SessionsScreen {...props} />;
  return (
    <>
      <nav aria-label="Baton">
        <b>Baton</b>
        <a href="#/" aria-current={path === "/" ? "page" : undefined}>
          Sessions
        </a>
        <a href="#/usage" aria-current={path === "/usage" ? "page" : undefined}>
          Usage
        </a>
      </nav>
      {isSession ? <SessionScreen key={path} path={path} {...props} /> : screen}
    </>
  );
}

render(<App />, document.getElementById("app") as HTMLElement);
