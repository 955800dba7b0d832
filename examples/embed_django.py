"""Games inside a Django site, with the site's own logins, database and pages.

`python examples/embed_django.py ann bob` makes those users, and serves http://127.0.0.1:8000/.
"""

import os
import secrets
import sys
import time

from django.conf import settings
from django.core.wsgi import get_wsgi_application

import boardkit
from boardkit.hosting import TABLE_FOLDER, Host, Restorer, Seat

LOGIN = '<form method="post">{% csrf_token %}{{ form.as_p }}<button>Sign in</button></form>'
PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><title>Games</title>
<h1><a href="/">Games night</a></h1>
{% if table %}<boardkit-table poll="2"><a slot="next" href="/">Another game</a></boardkit-table>
<script type="module">
  import "/static/boardkit-table.js";
  const headers = { "X-CSRFToken": "{{ csrf_token }}" };
  const post = (body) => fetch("", { method: "POST", headers, body }).then((reply) => reply.json());
  addEventListener("request", (event) => event.respondWith(post(JSON.stringify(event.detail))));
</script>
{% else %}{% for each in tables %}<p><a href="{{ each.id }}/">{{ each.game }}</a></p>{% endfor %}
<form method="post">{% csrf_token %}<label>With <input name="friend" placeholder="bots"></label>
{% for name in games %}<button name="game" value="{{ name }}">{{ name }}</button>{% endfor %}
</form>{% endif %}"""

# Your own project has all this in its settings.py.
SQLITE = {"ENGINE": "django.db.backends.sqlite3", "NAME": "games-night.db"}
PAGES = {"loaders": [("django.template.loaders.locmem.Loader", {"login": LOGIN, "page": PAGE})]}
settings.configure(
    SECRET_KEY=os.environ.get("SECRET_KEY") or secrets.token_urlsafe(),
    ALLOWED_HOSTS=["127.0.0.1", "localhost"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.auth.middleware.LoginRequiredMiddleware",
    ],
    DATABASES={"default": SQLITE | {"OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 60}}},
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "OPTIONS": PAGES}],
)
application = get_wsgi_application()  # for any WSGI server. Models can be imported only after it

from django.contrib.auth import models as auth
from django.contrib.auth import views as auth_views
from django.core.management import call_command
from django.db import connection, models, transaction
from django.http import JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.static import serve

open_plan = boardkit.Variant("open-plan", game="zoo", help="Paths needn't join up.")
open_plan.remove("paths-connect")
registry = boardkit.Registry(open_plan)
restorer = Restorer(registry)


class Table(models.Model):
    game = models.TextField()
    first = models.ForeignKey(auth.User, models.CASCADE, related_name="+")
    second = models.ForeignKey(auth.User, models.CASCADE, related_name="+", null=True)
    host = models.TextField()  # it holds every secret, so it never leaves the server

    class Meta:
        app_label = "games"


def tables_of(user):
    return Table.objects.filter(models.Q(first=user) | models.Q(second=user))


def home(request):
    name, friend = request.POST.get("game"), request.POST.get("friend")
    if name not in registry.games():
        return render(
            request, "page", {"tables": tables_of(request.user), "games": registry.games()}
        )
    second = (
        get_object_or_404(auth.User.objects.exclude(id=request.user.id), username=friend)
        if friend
        else None
    )
    players = next((n for n in registry.games()[name].players if n > 1), 1)
    game = boardkit.load(name, players, variants=[open_plan] * (name == "zoo"), registry=registry)
    people = [Seat(user.username) for user in (request.user, second) if user]
    seats = [*people, *[Seat(bot="reflex")] * players][:players]
    host = Host(game.new_match(), seats, now=time.time(), bot_pause=0.5, registry=registry)
    table = Table.objects.create(game=name, first=request.user, second=second, host=host.to_json())
    return redirect(f"/{table.id}/")


@transaction.atomic
def play(request, id):
    table = get_object_or_404(tables_of(request.user).select_for_update(), id=id)
    if request.method != "POST":
        return render(request, "page", {"table": table})
    host = restorer.restore(table.host)
    host.wake(time.time(), max_moves=1)  # a bot's move, if one is due
    answer = host.answer(0 if table.first == request.user else 1, request.body, now=time.time())
    table.host = host.to_json()
    table.save()
    return JsonResponse(answer)


urlpatterns = [
    path("", home),
    path("<int:id>/", play),
    path("accounts/login/", auth_views.LoginView.as_view(template_name="login", next_page="/")),
    path("static/<path:path>", serve, {"document_root": TABLE_FOLDER}),  # or STATICFILES_DIRS
]

if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    if "games_table" not in connection.introspection.table_names():  # in place of a migration
        with connection.schema_editor() as schema:
            schema.create_model(Table)
    for name in sys.argv[1:]:
        if not auth.User.objects.filter(username=name).exists():
            auth.User.objects.create_user(name, password=(password := secrets.token_urlsafe(6)))
            print(f"The password of {name} is {password}", flush=True)
    call_command("runserver", os.environ.get("PORT", "8000"), use_reloader=False)
