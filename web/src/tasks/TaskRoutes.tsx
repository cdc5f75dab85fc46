import "./tasks.css";
import { useRoute } from "wouter";
import { TaskList } from "./TaskList";
import { TaskPage } from "./TaskPage";

export function TaskRoutes() {
  const id = useRoute("/:id")[1]?.id;
  return id ? <TaskPage key={id} id={id} /> : <TaskList />;
}
