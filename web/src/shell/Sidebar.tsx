import { Search, SquarePen } from "lucide-react";
import { useState } from "react";
import { Button, Input, SearchField } from "react-aria-components";
import { Link, useLocation } from "wouter";
import { LISTED, useListings } from "../conversation/listings";
import { PAGES } from "../features";
import { useWords } from "../i18n";
import { Failure } from "../ui/Failure";
import { StatusMark } from "../ui/StatusMark";
import { DeleteButton } from "./DeleteButton";
import mark from "./mark.svg";

export function Sidebar({ onLeave }: { onLeave?: () => void }) {
  const t = useWords();
  const [location] = useLocation();
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(LISTED);
  const { data: listings, error } = useListings(search, limit);
  const to = (href: string) => ({
    href,
    onClick: onLeave,
    className: "row",
    "aria-current":
      `${location}/`.startsWith(`${href}/`) && href !== "/" ? ("page" as const) : undefined,
  });

  return (
    <nav className="sidebar" aria-label={t.shell.navigation}>
      <div className="brand">
        <img src={mark} alt="" width={24} height={24} />
        surefoot
      </div>
      <Link {...to("/")}>
        <SquarePen />
        {t.shell.newConversation}
      </Link>
      <SearchField
        className="row search"
        aria-label={t.shell.search}
        value={search}
        onChange={setSearch}
        maxLength={200}
      >
        <Search />
        <Input placeholder={t.shell.search} />
      </SearchField>
      <h2>{t.shell.conversations}</h2>
      <div className="listings">
        <ul>
          {listings?.map(({ id, title, status }) => (
            <li key={id}>
              <Link {...to(`/c/${id}`)}>
                <span className="clip">{title}</span>
                {status !== "completed" && status !== "cancelled" && (
                  <StatusMark status={status} label={t.status[status]} />
                )}
              </Link>
              <DeleteButton id={id} title={title} />
            </li>
          ))}
        </ul>
        {listings?.length === 0 && (
          <p className="muted">{search ? t.shell.noMatch : t.shell.none}</p>
        )}
        {listings?.length === limit && (
          <Button className="row muted" onPress={() => setLimit(limit + LISTED)}>
            {t.shell.more}
          </Button>
        )}
        {!listings && <Failure error={error} />}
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
