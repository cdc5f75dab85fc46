import { Search, SquarePen } from "lucide-react";
import { useState } from "react";
import { Button, Input, SearchField } from "react-aria-components";
import { Link, useLocation } from "wouter";
import { PAGE_SIZE, useConversations } from "../conversation/list";
import { PAGES } from "../features";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";
import { StatusMark } from "../ui/StatusMark";
import { DeleteConversationButton } from "./DeleteConversationButton";
import logo from "./logo.svg";

export function Sidebar({ onLeave }: { onLeave?: () => void }) {
  const t = useTranslations();
  const [location] = useLocation();
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(PAGE_SIZE);
  const { data: conversations, error } = useConversations(search, limit);
  const to = (href: string) => ({
    href,
    onClick: onLeave,
    className: "row",
    "aria-current":
      `${location}/`.startsWith(`${href}/`) && href !== "/" ? ("page" as const) : undefined,
  });

  return (
    <nav className="sidebar" aria-label={t.app.navigation}>
      <div className="brand">
        <img src={logo} alt="" width={24} height={24} />
        surefoot
      </div>
      <Link {...to("/")}>
        <SquarePen />
        {t.app.newConversation}
      </Link>
      <SearchField
        className="row search"
        aria-label={t.app.search}
        value={search}
        onChange={setSearch}
        maxLength={200}
      >
        <Search />
        <Input placeholder={t.app.search} />
      </SearchField>
      <h2>{t.app.conversations}</h2>
      <div className="conversations">
        <ul>
          {conversations?.map(({ id, title, status }) => (
            <li key={id}>
              <Link {...to(`/c/${id}`)}>
                <span className="clip">{title}</span>
                {status !== "completed" && status !== "cancelled" && (
                  <StatusMark status={status} label={t.status[status]} />
                )}
              </Link>
              <DeleteConversationButton id={id} title={title} />
            </li>
          ))}
        </ul>
        {conversations?.length === 0 && (
          <p className="muted">{search ? t.app.noMatch : t.app.none}</p>
        )}
        {conversations?.length === limit && (
          <Button className="row muted" onPress={() => setLimit(limit + PAGE_SIZE)}>
            {t.app.more}
          </Button>
        )}
        {!conversations && <ErrorMessage error={error} />}
      </div>
      {PAGES.map(({ path, icon: Icon, title }) => (
        <Link key={path} {...to(path)}>
          <Icon />
          {title(t)}
        </Link>
      ))}
    </nav>
  );
}
