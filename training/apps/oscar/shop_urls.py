from django.apps import apps
from django.urls import include, path, re_path
from django.views.static import serve

urlpatterns = [
    path("i18n/", include("django.conf.urls.i18n")),
    re_path(r"^media/(?P<path>.*)$", serve, {"document_root": "media"}),
    path("", include(apps.get_app_config("oscar").urls[0])),
]
