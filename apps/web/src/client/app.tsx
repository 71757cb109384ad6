import { type JSX, render } from "preact";
import { useEffect } from "preact/hooks";
import type { Choices } from "../shapes.ts";
import { BarScreen } from "./bar-screen.tsx";
import { LateShares } from "./dialogs/late-shares.tsx";
import { useRoute } from "./route.ts";
import { SessionScreen } from "./session-screen.tsx";
import { SessionsScreen } from "./sessions-screen.tsx";
import { applyTheme } from "./theme.ts";
import { UsageScreen } from "./usage-screen.tsx";
import { useAnswer } from "./use-answer.ts";

function App(): JSX.Element {
  const [{ path, params }, onChange] = useRoute();
  const props = { params, onChange, choices: useAnswer<Choices>("/choices").answer };
  const isSession = /^\/session\/[^/]+\/[^/]+$/.test(path);
  const Screen = { "/usage": UsageScreen, "/usage/bar": BarScreen }[path] ?? SessionsScreen;
  useEffect(() => {
    document.title = path.startsWith("/usage") ? "Usage · Baton" : "Sessions · Baton";
  }, [path]);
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
        {props.choices?.author !== undefined && (
          <span class="tag team">
            With the team, as <bdi>{props.choices.author}</bdi>
          </span>
        )}
      </nav>
      <LateShares />
      {isSession ? <SessionScreen key={path} path={path} {...props} /> : <Screen {...props} />}
    </>
  );
}

applyTheme();
render(<App />, document.getElementById("app") as HTMLElement);
